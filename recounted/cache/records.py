"""Dataclasses to plain bytes and back. Unlike a pickle, the bytes cannot run code."""

import marshal
from typing import Any

import msgspec


def pack(value: Any) -> bytes:
    # marshal holds integers of any size and file names that are not UTF-8, which MessagePack and JSON do not.
    # Its later versions mark shared objects, so equal values could give unequal bytes.
    return marshal.dumps(msgspec.to_builtins(value, builtin_types=[bytes]), 2)


def unpack[Record](kind: type[Record], data: bytes) -> Record:
    return msgspec.convert(marshal.loads(data), kind, builtin_types=[bytes])
