"""Writes a C++ program that prints the facts in some bundled headers: constants, layouts, and the
symbols and types of functions. Built against the toolkit instead, it must print the same."""

import re
import subprocess
import sys
from pathlib import Path

folder, toolkit, *words = sys.argv[1:]
flags = [word for word in words if word.startswith("-")]
includes = "".join(f"#include <{name}>\n" for name in words if Path(toolkit, name).exists())
output = subprocess.check_output(["cc", "-E", "-dD", *flags, "-I", folder, "-"], input=includes, text=True)

# Hand-written helpers and removed functions have no counterpart in the toolkit's C API.
own = re.compile(r"/(removed|shared|common)/|/(vector_types|cuComplex|cuda_runtime|cuda_[fb][pf]\d+)\.h")
text = "\n".join(
    body for path, body in re.findall(r'^# \d+ "([^"]*)".*\n((?:(?!# \d).*\n)*)', output, re.M)
    if path.startswith(folder) and not own.search(path)
)
macros = re.findall(r"^#define (\w+) (\S.*)", text, re.M)
text = re.sub(r"^#.*|__attribute__\(\(.*?\)\)\)", "", text, flags=re.M)

print(includes + "#include <cstddef>\n#include <cstdio>\n#include <typeinfo>")
print("#define TEXT(name) #name\n#define SYMBOL(name) TEXT(name)")
print('#define SHOW(...) printf("%s = %lld\\n", #__VA_ARGS__, (long long)(__VA_ARGS__));')
print('#define TYPE(function, ...) printf("%s: %s\\n", SYMBOL(function), typeid(__VA_ARGS__).name());')
print("int main() {")

for name, value in macros:
    if re.search(r"_v\d$", name):
        continue
    if re.search(r"_v\d$|_pt..$|Flags$", value):
        print(f'puts("{name} is " SYMBOL({name}));')
    elif re.search(r"\d", value) and not re.search("VER|MAJOR|MINOR|PATCH", name):
        print(f"SHOW({name})")

for body in re.findall(r"\benum \w* ?\{(.*?)\}", text, re.S):
    for name in re.findall(r"\b[A-Za-z]\w+", body):
        print(f"SHOW({name})")

unlisted = {"struct", "union", "reserved", *re.findall(r"\w+", Path(folder, "../removed/properties.h").read_text())}
while (flat := re.sub(r"(?m)^( +.*)\{[^{}]*\}", r"\1", text)) != text:
    text = flat
for tag, body, alias in re.findall(r"\b(?:struct|union) +(\w*) ?\{([^{}]*)\} ?(\w*);", text):
    print(f"SHOW(sizeof({alias or tag})) SHOW(alignof({alias or tag}))")
    for field in re.findall(r"\b([A-Za-z]\w*)(?:\[\d+\])*[,;]", body):
        if field not in unlisted:
            print(f"SHOW(offsetof({alias or tag}, {field}))")

# The cast picks the C function among its overloads, and fails to compile if the types differ.
for result, name, parameters in re.findall(r"^(?!typedef)(\w[\w ]*[ *]+)(\w+)\(([^;{]*)\);", text, re.M):
    print(f"TYPE({name}, static_cast<{result} (*)({parameters})>({name}))")
print("}")
