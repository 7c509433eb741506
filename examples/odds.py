#!/usr/bin/env python3
"""Uses liboddsmith from Python through ctypes: python3 odds.py [PROGRAM]"""
import ctypes
import json
import sys
from typing import Any

FORMAT_JSON, VIEW_EXACTLY, ERROR_MESSAGE = 3, 0, 0
WRITE = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

library = ctypes.CDLL('liboddsmith.so.1')
library.odds_ctx_new.restype = ctypes.c_void_p
library.odds_error_text.restype = ctypes.c_char_p


def run(program: str) -> Any:
    """The JSON report of a dice program."""
    pieces: list[bytes] = []

    def write(_user: int, start: int, length: int) -> bool:
        pieces.append(ctypes.string_at(start, length))
        return True

    text = program.encode()
    ctx = ctypes.c_void_p(library.odds_ctx_new())
    if not ctx:
        raise MemoryError
    model, report = ctypes.c_void_p(), ctypes.c_void_p()
    try:
        if (library.odds_model_program(ctx, b'program', text, ctypes.c_size_t(len(text)),
                                       ctypes.byref(model))
                or library.odds_run(ctx, model, ctypes.byref(report))
                or library.odds_report_write(ctx, report, FORMAT_JSON, VIEW_EXACTLY,
                                             WRITE(write), None)):
            raise ValueError(library.odds_error_text(ctx, ERROR_MESSAGE).decode())
    finally:
        library.odds_report_free(report)
        library.odds_model_free(model)
        library.odds_ctx_free(ctx)
    return json.loads(b''.join(pieces))


if __name__ == '__main__':
    for result in run(sys.argv[1] if len(sys.argv) > 1 else '4d6kh3')['results']:
        print(result['name'])
        for outcome in result['outcomes']:
            print(f"{outcome['value']:4} {outcome['p']:7.2%}")
