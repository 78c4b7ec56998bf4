from typing import final

__pyx_capi__: dict[str, object]

class Stop(Exception): ...

@final
class MainLine: ...
