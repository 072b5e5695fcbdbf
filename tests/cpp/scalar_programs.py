"""Seeded scalar C++ with no undefined behaviour, whose results a native build gives.

For more seeds than the tests take: `python -m tests.cpp.scalar_programs FIRST STOP`.
"""

import ctypes
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import regsim as rs
from regsim import cpp

INPUTS, OUTPUTS = 8, 24
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
TYPES = [*INTEGERS, "bool", "float", "double"]
EDGES = [0, 1, 2, 3, 7, 127, 128, 255, 32767, 65535, 2**31 - 1, 2**31, 2**32 - 1, 2**63 - 1, 2**63, 2**64 - 1]

COMMON = """
struct Bits { uint32_t a : 3; int32_t b : 9; uint32_t c : 17; int64_t d : 35; };
struct Pair { float x, y; };
struct Odd { uint8_t a, b, c; };
struct Mixed { int16_t a; float b; uint64_t c; };
struct Large { int64_t a; uint8_t b[5]; double c; int32_t* p; };
struct __attribute__((packed)) Tight { uint8_t a; uint32_t b; int16_t c; uint64_t d; };
union Word { uint64_t wide; int32_t halves[2]; uint8_t bytes[8]; };
struct Guard { uint32_t& target; ~Guard() { target = target * 3 + 1; } };
inline Pair Swapped(Pair p) { return {p.y, p.x}; }
inline Odd Turned(Odd o, uint8_t by) { o.b += by; return {o.b, o.c, o.a}; }
inline Mixed Next(Mixed m) { m.c += m.a; m.a ^= 5; return m; }
inline Large Grown(Large l, uint32_t k) { l.b[k % 5] += 3; *l.p ^= l.b[1]; return l; }
inline void Exchange(int32_t& a, int32_t& b) { int32_t t = a; a = b; b = t; }
inline float Tame(double x) { return x > -1e6 && x < 1e6 ? x : 0.5; }
inline uint64_t BitsOf(double x) { uint64_t bits; __builtin_memcpy(&bits, &x, 8); return bits; }
constexpr int16_t TABLE[2][4] = {{3, -1, 4, -1}, {5, -9, 2, -6}};
// Being recursive, these stay calls.
inline Pair Deep(Pair p, int n) { return n > 0 ? Deep(Swapped(p), n - 1) : p; }
inline Odd Deep(Odd o, int n) { return n > 0 ? Deep(Turned(o, 9), n - 1) : o; }
inline Mixed Deep(Mixed m, int n) { return n > 0 ? Deep(Next(m), n - 1) : m; }
inline Large Deep(Large l, int n) { return n > 0 ? Deep(Grown(l, n), n - 1) : l; }
inline int8_t Deep(int8_t& x, int n) { return n > 0 ? Deep(x = x ^ 0x95, n - 1) : x; }
"""
START = """
int32_t array[4] = {(int32_t)in[0], 2, -3, (int32_t)in[1]};
int32_t* p = array;
Bits bits; bits.a = in[2]; bits.b = in[3]; bits.c = 9; bits.d = in[4];
Pair pair = {1.5f, (float)(int16_t)in[5]};
Odd odd = {(uint8_t)in[6], 2, 250};
Mixed mixed = {(int16_t)in[7], 0.25f, in[0]};
Large large = {-4, {1, 2}, 0.1, array + 1};
Tight tight = {1, (uint32_t)in[1], -2, in[2]};
Word word; word.wide = in[3];
uint32_t guarded = 1, fuel = 0;
"""
MEMBERS = {
    "bits.a": "uint8_t", "bits.b": "int16_t", "bits.c": "int32_t", "bits.d": "int64_t", "pair.x": "float",
    "pair.y": "float", "odd.a": "uint8_t", "odd.c": "uint8_t", "mixed.a": "int16_t", "mixed.b": "float",
    "mixed.c": "uint64_t", "large.c": "double", "large.b[1]": "uint8_t", "tight.b": "uint32_t", "tight.c": "int16_t",
    "tight.d": "uint64_t", "word.wide": "uint64_t", "word.halves[1]": "int32_t", "*p": "int32_t", "guarded": "uint32_t",
}  # fmt: skip


class Generator:
    def __init__(self, seed, is_compiled):
        self.random, self.is_compiled, self.names = random.Random(seed), is_compiled, 0
        self.variables = {f"v{k}": self.random.choice(TYPES) for k in range(6)}
        self.places = [*self.variables.items()] * 3 + self.random.sample(list(MEMBERS.items()), 8)

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def place(self, depth):
        if depth and self.random.random() < 0.2:
            text, type, size = self.random.choice([("array", "int32_t", 4), ("word.bytes", "uint8_t", 8)])
            return f"{text}[{self.value('uint32_t', depth - 1)} % {size}]", type
        return self.random.choice(self.places)

    def value(self, type, depth=2):
        """An expression of this type, converted from one of any type."""
        text, found = self.expression(depth)
        if found in ("float", "double"):
            text = f"(int32_t)Tame({text})" if type in INTEGERS else text
        return f"({type})({text})"

    def expression(self, depth):
        pick, chance = self.random.choice, self.random.random()
        if depth == 0 or chance < 0.15:
            type = pick(INTEGERS)
            return self.place(depth) if self.random.random() < 0.75 else (f"({type}){pick(EDGES)}ull", type)
        type = pick(TYPES)

        def operand(of=type):
            return self.value(of, depth - 1)

        if chance < 0.3:
            return f"({operand()} {pick(['<', '<=', '>', '>=', '==', '!='])} {operand()})", "bool"
        if chance < 0.36:
            return f"({operand('bool')} ? {operand()} : {operand()})", type
        if chance < 0.4:
            return f"TABLE[{operand('bool')}][{operand('uint8_t')} % 4]", "int16_t"
        if type == "bool":
            return f"({operand()} {pick(['&&', '||', '^', '&'])} {pick(['', '!'])}{operand()})", "int32_t"
        if type in ("float", "double"):
            a, b = (f"({type})Tame({operand()})" for _ in "ab")
            return pick([f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} / ({b} * {b} + 1))", f"-{a}"]), type
        bits = max(int(type.strip("uint_")), 32)
        wraps = type in ("uint32_t", "uint64_t")
        half = type if wraps else pick(["int8_t", "uint8_t", "int16_t"] if bits == 32 else ["int32_t", "uint16_t"])
        count = f"({operand('uint8_t')} % {bits})"
        widened = f"({type})" * (bits == 64)
        forms = [f"{widened}{operand(half)} {symbol} {operand(half)}" for symbol in "+-*"]
        forms += f"{operand()} {pick('&|^')} {operand()}", f"~{operand()}", f"{operand()} >> {count}"
        forms.append(f"(uint{bits}_t){operand()} << {count}")
        forms.append(f"{operand()} {pick('/%')} ({type})({operand()} {pick(['& 0x7F', '& ~3'])} | 2)")
        forms.append(f"{operand()} {pick('/%')} {pick([3, 8, 1000])}")
        forms.append(f"__builtin_{pick(['popcount', 'clz', 'ctz'])}ll({operand('uint64_t')} | 0x100000)")
        return f"({type})({pick(forms)})", type

    def block(self, depth, in_loop):
        return (
            "{\n" + "".join(self.statement(depth - 1, in_loop) + "\n" for _ in range(self.random.randint(1, 3))) + "}"
        )

    def statement(self, depth, in_loop=False):
        pick, chance, name = self.random.choice, self.random.random(), self.name()
        test = self.value("bool", 1)
        if depth == 0 or chance < 0.3:
            place, type = self.place(1)
            return f"{place} = {self.value(type)};"
        if chance < 0.45:
            return f"if ({test} {pick(['&&', '||'])} {self.value('bool', 1)}) {self.block(depth, in_loop)}" + pick(
                ["", f" else {self.block(depth, in_loop)}"]
            )
        if chance < 0.6:
            body, bound = self.block(depth, True), f"{self.value('uint8_t', 1)} % 4"
            return pick([
                f"for ({pick(INTEGERS)} {name} = 0; {name} < {bound}; ++{name}) {{ guarded += {name}; {body} }}",
                f"for (int {name} = {bound}; {name} >= 0; {name} -= 2) {{ guarded ^= {name}; {body} }}",
                f"while (++fuel < 12 && {test}) {body}",
                f"do {body} while (++fuel < 12 && {test});",
            ])  # fmt: skip
        if chance < 0.72:
            jumps = ["goto finish;", "{ out[0] = 77; return; }", *["break;", "continue;"] * 2 * in_loop]
            return f"if ({test} && {self.value('bool', 1)}) {pick(jumps)}"
        if chance < 0.78:
            cases = (f"case {k}: {self.block(depth, in_loop)} {pick(['', 'break;'])}" for k in (-1, 0, 2))
            return f"switch ({self.value('int8_t', 1)} % 4) {{ {' '.join(cases)} default: guarded += 5; }}"
        if chance < 0.82:
            return f"{{ Guard {name}{{guarded}}; {self.block(depth, in_loop)} }}"
        if chance < 0.84:
            return f"if ({test}) goto {name}; while (++fuel < 9) {{ guarded *= 7; {name}: {self.statement(0)} }}"
        if chance < 0.88:
            return f"{{ auto {name} = [&, fuel](int n) {{ guarded += n + fuel; {self.statement(0)} }}; {name}(2); }}"
        count = self.value("uint8_t", 1)
        calls = ["pair = Swapped(pair);", f"odd = Turned(odd, {count});", "mixed = Next(mixed);"]
        calls += f"large = Grown(large, {count});", f"Exchange(*p, array[{count} % 4]);", f"p = array + {count} % 4;"
        calls += "guarded += p - array;", "large.p = p;", "for (int32_t* q = array; q != p; ++q) *q >>= 1;"
        if not self.is_compiled:
            calls += (f"{each} = Deep({each}, {count} % 4);" for each in ("pair", "odd", "mixed", "large"))
            calls.append(f"{{ int8_t x = {count}; guarded += Deep(x, 3); guarded += x; }}")
        return pick(calls)

    def function(self, name):
        rows = [f"inline void {name}(const uint64_t* in, uint64_t* out) {{", START]
        rows += (f"{type} {each} = ({type})(int64_t)in[{k}];" for k, (each, type) in enumerate(self.variables.items()))
        rows += "{", *(self.statement(3) for _ in range(5)), "}", "finish:"
        results = [*dict(self.places).items(), *((f"array[{k}]", "int32_t") for k in range(4)), ("guarded", "")]
        for k, (each, type) in enumerate(results):
            rows.append(f"out[{k + 1}] = {f'BitsOf({each})' if type in ('float', 'double') else each};")
        return "\n".join([*rows, "}"])


def _source(seeds, is_compiled):
    rows = [COMMON]
    for seed in seeds:
        rows.append(Generator(seed, is_compiled).function(f"Case{seed}"))
        call = f"(const uint64_t* in, uint64_t* out) {{ Case{seed}(in, out); }}"
        rows += "#ifdef __NPU_ARCH__", f"__global__ __vector__ void body{seed}{call}"
        rows += f"__simd_vf__ void vector{seed}{call}", f"__simt_vf__ void thread{seed}{call}"
        rows += "#else", f'extern "C" void native{seed}{call}', "#endif"
    return "#ifndef __NPU_ARCH__\n#include <cstdint>\n#endif\n" + "\n".join(rows)


class Batch:
    """Some programs in one file, for one run of each compiler."""

    def __init__(self, folder, seeds, is_compiled):
        path = Path(folder, f"programs_{seeds[0]}_{is_compiled}.cpp")
        path.write_text(_source(seeds, is_compiled))
        flags = "-std=c++17 -O0 -w -ffp-contract=off -fsanitize=undefined -fsanitize-undefined-trap-on-error"
        subprocess.run(["g++", *flags.split(), "-shared", "-fPIC", path, "-o", f"{path}.so"], check=True)
        self._native, self.unit = ctypes.CDLL(f"{path}.so"), cpp.load(path)

    def compare(self, seed, where, rounds=6):
        """`where` is "body", "vector" or "thread"."""
        function, chance = self.unit[f"{where}{seed}"], random.Random(seed)
        run = function if where == "vector" else function[1] if where == "body" else function[1, 1]
        for _ in range(rounds):
            inputs = [
                chance.choice([chance.choice(EDGES), chance.getrandbits(64), chance.randrange(9)])
                for _ in range(INPUTS)
            ]
            given, (expected, found) = np.array(inputs, np.uint64), np.zeros((2, OUTPUTS), np.uint64)
            getattr(self._native, f"native{seed}")(*(ctypes.c_void_p(each.ctypes.data) for each in (given, expected)))
            run(given, found)
            assert found.tolist() == expected.tolist(), f"seed {seed} in a {where}, given {inputs}"


if __name__ == "__main__":
    every = range(*map(int, sys.argv[1:3]))
    with tempfile.TemporaryDirectory() as scratch:
        for seeds in (every[k : k + 20] for k in range(0, len(every), 20)):
            bodies, compiled = Batch(scratch, seeds, False), Batch(scratch, seeds, True)
            for seed in seeds:
                bodies.compare(seed, "body")
                for engine in ("python", "jit"):
                    with rs.config(engine=engine):
                        compiled.compare(seed, ("vector", "thread")[seed % 2])
            print(f"seeds up to {seeds[-1]} agree")
