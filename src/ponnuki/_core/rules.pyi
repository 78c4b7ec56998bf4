from typing import Final

__pyx_capi__: dict[str, object]
RULES: Final[tuple[str, ...]]

def usual_name(text: str) -> str | None: ...
def allows_suicide(name: str) -> bool: ...
