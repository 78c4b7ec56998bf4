from typing import final

@final
class Tree: ...
