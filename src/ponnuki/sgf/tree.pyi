from typing import final

__pyx_capi__: dict[str, object]

@final
class Tree: ...
