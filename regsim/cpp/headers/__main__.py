from regsim.cpp.headers import INCLUDE, generate

for name, text in generate().items():
    (INCLUDE / name).parent.mkdir(parents=True, exist_ok=True)
    (INCLUDE / name).write_text(text, newline="\n")
