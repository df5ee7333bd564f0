"""Asking for a row before it is needed. The kernels mostly wait for memory, not for arithmetic."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

_CELLS_A_LINE = 16  # 4-byte cells in a cache line


@intrinsic
def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # to read, into every cache, data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        call = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(call, [address, *flags])
        return context.get_dummy_value()

    return types.void(array, index), generate


@numba.njit(nogil=True, cache=True, inline="always")
def prefetch(cells: np.ndarray, start: Any, stop: Any) -> None:
    for i in range(np.int64(start), np.int64(stop), _CELLS_A_LINE):
        _prefetch(cells, i)  # type: ignore[call-arg]
