"""Numbers in Crockford's base 32, which has no I, L, O or U."""

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
BITS = 5
AS_PYTHON_READS = str.maketrans(DIGITS, "0123456789abcdefghijklmnopqrstuv")


def digits_for(bits: int) -> int:
    return (bits + BITS - 1) // BITS


def write(number: int, least_digits: int) -> str:
    count = max(least_digits, digits_for(number.bit_length()))
    bits = f"{number:0{count * BITS}b}"
    return "".join(DIGITS[int(bits[at : at + BITS], 2)] for at in range(0, count * BITS, BITS))


def read(digits: str) -> int:
    if not digits:
        return 0
    return int(digits.translate(AS_PYTHON_READS), len(DIGITS))
