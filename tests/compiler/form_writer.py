"""Writes random programs out of the forms of Python in which a partial evaluator may go wrong."""

PRELUDE = """
import collections, enum, operator, typing

class Pair(typing.NamedTuple):
    a: int
    b: int = 4
    def __add__(self, other):
        return Pair(self.a + other.b * GAIN, self.b)
    def __rmul__(self, factor):
        return Pair(self.b, factor % 5 * self.a + GAIN)
    def __lt__(self, other):
        return self.b + GAIN < other.b
    def __bool__(self):
        return self.a > GAIN
    @property
    def total(self):
        return self.a + self.b + GAIN

class Shifted(collections.namedtuple("Shifted", "a b")):
    def __new__(cls, a, b=1):
        return super().__new__(cls, a + GAIN, b)

class Weight(int):
    def __radd__(self, other):
        return other + int(self) * GAIN

class Mode(enum.IntEnum):
    LOW = 1
    HIGH = 2
    def of(self, value):
        return value + self.value * GAIN

THREE, i, __hidden, _Outer__hidden = Weight(3), 50, 1, 2

def tick(x):
    x[7] += 1
    return x[7]

def adder(amount):
    return lambda value, extra=amount % 3: value + amount + extra

def mixed(first, /, second=2, *rest, third=3, **named):
    return first - second + 2 * third + sum(rest) + sum(named.values())

class Outer:
    def method(self, __value):
        return __value + __hidden

OUTER = Outer()
"""


class FormWriter:
    """The function has an array `x` and an int `n`. Its other variables hold ints, a pair, a dict, a list and so on."""

    def __init__(self, random):
        self.random, self.lines, self.loops, self.inner = random, [], 0, []

    def pick(self, *options):
        choice = self.random.choice(options)
        return choice() if callable(choice) else choice

    def element(self):
        return f"x[{self.random.randrange(7)}]"

    def over(self, template, depth):
        """A comprehension's text. Its variable may hide one of the function's."""
        name = self.pick("i", "j", "u")
        items = self.pick("range(2)", "(n, 1)", "row", f"({self.element()} for _ in range(2))", "reversed(row)")
        self.inner.append(name)
        item = self.pick(name, f"x[{name} % 7]", f"near({name})", lambda: self.integer(depth))
        self.inner.pop()
        return template.format(f"{item} for {name} in {items}")

    def integer(self, depth):
        if depth == 0:
            names = "n", "u", "v", "i", "GAIN", "2", "p.a", "s.a", "d['k']", "row[0]", "row[-1]", *self.inner
            return self.pick(*names, self.element, self.element, "tick(x)", "m.value", "p.total")

        def sub():
            return self.integer(self.random.randrange(depth))

        return self.pick(
            lambda: f"({sub()} {self.pick(*'+-^')} {sub()})",
            lambda: f"({sub()} if {self.condition(depth - 1)} else {sub()} if {self.condition(0)} else {sub()})",
            lambda: f"({sub()} {self.pick('and', 'or')} {sub()} {self.pick('and', 'or')} {sub()})",
            lambda: self.over(self.pick("sum({})", "sum([{}])", "max({})", "[{}][1]", "mixed(*({}))"), depth - 1),
            lambda: f"int({self.condition(depth - 1)})",
            lambda: f"{self.pick('g', 'near', 'm.of', 'OUTER.method')}({sub()})",
            lambda: f"mixed({sub()}, third={sub()}, *({sub()}, 1), **{{'first': {sub()}}})",
            lambda: f"(lambda a, b={sub()}: a - b + v)({sub()})",
            lambda: f"operator.{self.pick('add', 'sub', 'xor')}({sub()}, {sub()})",
            lambda: f"({sub()} + THREE)",
            lambda: f"{self.pair(depth - 1)}.{self.pick('a', 'b', 'total')}",
            lambda: f"(v := {sub()})",
        )

    def pair(self, depth):
        return self.pick(
            "p",
            lambda: f"Pair({self.integer(depth)})",
            lambda: f"(p + Pair(1, {self.integer(depth)}))",
            lambda: f"({self.integer(depth)} * p)",
            lambda: f"p._replace(b={self.integer(depth)})",
            lambda: f"min(p, Pair(n, {self.integer(depth)}))",
        )

    def condition(self, depth):
        return self.pick(
            lambda: f"{self.integer(depth)} % 2 == 0",
            lambda: f"{self.integer(0)} < {self.integer(depth)} != {self.integer(0)}",
            lambda: f"{self.integer(depth)} in ({self.integer(0)}, 3)",
            lambda: f"(not {self.pair(0)})",
            lambda: self.over(self.pick("any({})", "all({})", "any([{}])"), depth),
            "(m is Mode.LOW)",
        )

    def simple_statement(self):
        value = self.integer(2)
        return self.pick(
            f"{self.pick('u', 'v', 'i')} {self.pick('=', '+=')} {value}",
            f"x[tick(x) % 7] {self.pick('=', '-=')} {value}",
            f"u, x[u % 7], *row = {value}, v, row[1], u",
            lambda: f"p {self.pick('=', '+=')} {self.pair(1)}",
            f"s = {self.pick('Shifted({})', 's._replace(b={})').format(value)}",
            f"d = {self.pick('{{{!r}: {}}}', 'dict({}={}, more=n)').format('k', value)}",
            f"new = other = [{value}]; other.append(u); new[0] += 1; row = other",
            f"g = {self.pick('adder({})', 'lambda a, b={}: a + b + u').format(value)}",
            f"m = Mode.{self.pick('LOW', 'HIGH')}",
            "text = f'{row} {d} {p.a:>4}'",
            f"print(text, {self.pick('d', 's', '[p, m]', 'd.items()')}, {value})",
        )

    def block(self, indent, depth, in_loop=False):
        for _ in range(self.random.randint(1, 3)):
            self.statement(indent, depth, in_loop)

    def statement(self, indent, depth, in_loop):
        def line(text):
            self.lines.append("    " * indent + text)

        kind = self.random.randrange(8 if depth else 5)
        if kind < 5:
            line(self.simple_statement())
            return
        if kind < 7:
            for word in ("if", "elif", "elif")[: self.random.randint(1, 3)]:
                line(f"{word} {self.condition(1)}:")
                self.block(indent + 1, depth - 1, in_loop)
                line(f"    {self.pick('continue' if in_loop else 'pass', 'pass', 'pass', 'return')}")
        else:
            items = self.pick("range(n % 4)", "(x[j] + u for j in range(2))", "row", "(a - b for a, b in zip(row, p))")
            line(f"for {self.pick('i', 'v')} in {items}:")
            self.block(indent + 1, depth - 1, True)
        if self.random.random() < 0.4:
            line("else:")
            self.block(indent + 1, depth - 1, in_loop)

    def program(self):
        self.block(1, 2)
        self.block(1, 2)
        body = "\n".join(self.lines)
        return f"""{PRELUDE}
@rs.simd_vf
def f(x, n):
    u, v, i, p, s, d, row, g, m, text = 1, n, 2, Pair(n), Shifted(2), {{"k": n}}, [1, n], adder(n), Mode.LOW, ""
    def near(k):
        return x[(i + k) % 7] + u
{body}
    print(u, v, i, p, s, d, row, g(1), m, text)
"""


class NameWriter:
    """Writes one program twice: with Python's `=` and dropped pointers, and as the C++ would mean it."""

    def __init__(self, random):
        self.random, self.lines = random, []

    def statement(self, indent, depth):
        def line(text, meant=None):
            self.lines.append(["    " * indent + each for each in (text, meant or text)])

        pick = self.random.choice
        a, b, c = (pick(["a", "b", "c", "r[0]", "r[1]"]) for _ in range(3))
        p, kind = pick(["p", "q"]), self.random.randrange(11 if depth else 9)
        if kind < 2:
            line(f"{a} = {b}", f"{a} = copy({b})")
        elif kind < 4:
            line(pick([f"reg.Add({a}, {b}, {c}, full)", f"reg.Adds({a}, {b}, 1, full)", f"increase({a}, full)"]))
        elif kind == 4:
            line(f"{a}, {b} = {b}, {a}")
        elif kind == 5:
            line(f"z = reg.StoreAlign(z, {a}, 64, full, post_mode=UPDATE)")
        elif kind == 6:
            line(f"{p} = {pick(['x', 'p', 'q'])}")
        elif kind < 9:
            call = pick([f"reg.LoadAlign({a}, {p}, 8, post_mode=UPDATE)", f"step({a}, {p})"])
            line(pick([call, f"{p} = {call}"]), f"{p} = {call}")
        else:
            line(pick(["if n > 1:", "for _ in range(n):", "for _ in range(n):"]))
            for _ in range(self.random.randint(1, 3)):
                self.statement(indent + 1, depth - 1)

    def programs(self):
        for _ in range(self.random.randint(3, 6)):
            self.statement(1, 2)
        template = """
UPDATE = reg.PostLiteral.POST_MODE_UPDATE
def copy(register):
    result = reg.RegTensor(F32)
    reg.Move(result, register)
    return result
def increase(register, mask):
    reg.Adds(register, register, 100, mask)
def step(register, pointer):
    return reg.LoadAlign(register, pointer, 8, post_mode=UPDATE)
@rs.simd_vf
def f(x, z, n):
    a, b, c, *r = [reg.RegTensor(F32) for _ in range(5)]
    p, q, full = x, x + 8, reg.CreateMask(F32)
    for k, each in enumerate((a, b, c, *r)):
        reg.Duplicate(each, -k)
{}
    reg.StoreAlign(z, {}, full)
"""
        last = self.random.choice(["a", "b", "r[0]"])
        return [template.format("\n".join(lines), last) for lines in zip(*self.lines, strict=True)]
