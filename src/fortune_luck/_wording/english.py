"""Small words for what is told in English only: the journal, the tables and the odds."""


def counted(count: int, noun: str, plural: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def spaced(name: object) -> str:
    return str(name).replace("_", " ")
