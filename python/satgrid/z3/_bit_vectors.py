"""The functions of bit-vectors that are no Python operators."""

from __future__ import annotations

from ._builders import And, Implies, Not, flatten
from ._sorts import BOOL, INT, BitVecSort, SortRef, Z3Exception
from ._terms import BitVecRef, cast, make, unify, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _vector(value: Any) -> BitVecRef:
    if not isinstance(value, BitVecRef):
        raise Z3Exception("a Z3 bit-vector expression is expected")
    return value


def _binary(op: str, result: SortRef | None = None) -> Callable[[Any, Any], Any]:
    def function(a: Any, b: Any) -> Any:
        a, b = map(_vector, unify(a, b))
        return make(op, (a, b), result or a.kind)

    return function


ULT, ULE, UGT, UGE = (_binary(op, BOOL) for op in ("bvult", "bvule", "bvugt", "bvuge"))
UDiv, URem, SRem, LShR = (_binary(op) for op in ("bvudiv", "bvurem", "bvsrem", "bvlshr"))
RotateLeft, RotateRight = _binary("ext_rotate_left"), _binary("ext_rotate_right")
BVMulNoUnderflow = _binary("bvsmul_noudfl", BOOL)


def Concat(*args: Any) -> Any:
    parts = [_vector(part) for part in flatten(args)]
    if len(parts) < 2:
        raise Z3Exception("At least two arguments expected.")
    return make("concat", tuple(parts), BitVecSort(sum(part.size() for part in parts)))


def Extract(high: int, low: int, a: Any) -> Any:
    high, low = whole_number(high), whole_number(low)
    if not 0 <= low <= high < _vector(a).size():
        raise Z3Exception(f"invalid extract application: bits {high} to {low} of {a.kind}")
    return make("extract", (a,), BitVecSort(high - low + 1), (high, low))


def _extended(op: str, more: int, a: Any) -> Any:
    if whole_number(more) < 0:
        raise Z3Exception("a bit-vector cannot be extended by a negative number of bits")
    return make(op, (a,), BitVecSort(_vector(a).size() + more), (whole_number(more),))


def ZeroExt(n: int, a: Any) -> Any:
    return _extended("zero_extend", n, a)


def SignExt(n: int, a: Any) -> Any:
    return _extended("sign_extend", n, a)


def RepeatBitVec(n: int, a: Any) -> Any:
    return make("repeat", (a,), BitVecSort(_vector(a).size() * n), (n,))


def BVRedAnd(a: Any) -> Any:
    return make("bvredand", (_vector(a),), BitVecSort(1))


def BVRedOr(a: Any) -> Any:
    return make("bvredor", (_vector(a),), BitVecSort(1))


def BV2Int(a: Any, is_signed: bool = False) -> Any:
    return make("sbv_to_int" if is_signed else "ubv_to_int", (_vector(a),), INT)


def Int2BV(a: Any, num_bits: int) -> Any:
    return make("int_to_bv", (cast(a, INT),), BitVecSort(num_bits), (num_bits,))


def BVAddNoOverflow(a: Any, b: Any, signed: bool) -> Any:
    a, b = unify(a, b)
    return Implies(And(a > 0, b > 0), a + b > 0) if signed else UGE(a + b, a)


def BVAddNoUnderflow(a: Any, b: Any) -> Any:
    a, b = unify(a, b)
    return Implies(And(a < 0, b < 0), a + b < 0)


def BVSubNoOverflow(a: Any, b: Any) -> Any:
    a, b = unify(a, b)
    return Implies(And(a >= 0, b < 0), a - b >= 0)


def BVSubNoUnderflow(a: Any, b: Any, signed: bool) -> Any:
    a, b = unify(a, b)
    return Implies(And(a < 0, b > 0), a - b < 0) if signed else ULE(b, a)


def BVSNegNoOverflow(a: Any) -> Any:
    return a != 1 << _vector(a).size() - 1


def BVSDivNoOverflow(a: Any, b: Any) -> Any:
    a, b = unify(a, b)
    return Implies(Not(BVSNegNoOverflow(a)), b != -1)


def BVMulNoOverflow(a: Any, b: Any, signed: bool) -> Any:
    return _binary("bvsmul_noovfl" if signed else "bvumul_noovfl", BOOL)(a, b)
