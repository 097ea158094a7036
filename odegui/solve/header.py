"""The constants, enums and structs of `resources/engine/shared.h`, which says what each of them means."""

import ctypes
import re
from types import SimpleNamespace
from typing import Any

from odegui.bundled import resource


def _declared(header: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    kinds: dict[str, Any] = {"int": ctypes.c_int32, "unsigned": ctypes.c_uint32, "double": ctypes.c_double}
    for name, number in re.findall(r"#define (\w+) (\S+)", header):
        found[name] = int(number) if number.isdecimal() else float(number)
    for body, name in re.findall(r"typedef enum {(.*?)} (\w+);", header, re.DOTALL):
        found |= {member: value for value, member in enumerate(re.findall(r"\w+", body))}
        kinds[name] = ctypes.c_int32
    kinds |= dict.fromkeys(re.findall(r"typedef void \(\*(\w+)\)", header), ctypes.c_uint32)
    for body, name in re.findall(r"typedef struct \w* ?{(.*?)} (\w+);", header, re.DOTALL):
        fields = []
        for kind, members in re.findall(r"(?:const |struct )?(\w+) ([^;]+);", body):
            for stars, member, lengths in re.findall(r"(\**)(\w+)([\[\w\]]*)", members):
                own = ctypes.c_uint32 if stars else kinds[kind]  # An address in the kernel's memory has 32 bits.
                for length in reversed(re.findall(r"\w+", lengths)):
                    own = own * (found.get(length) or int(length))
                fields.append((member, own))
        found[name] = kinds[name] = type(name, (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})
    return found


C = SimpleNamespace(**_declared(re.sub("//.*", "", resource("engine", "shared.h").read_text(encoding="utf-8"))))
