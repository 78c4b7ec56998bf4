from typing import final

@final
class Reading: ...
