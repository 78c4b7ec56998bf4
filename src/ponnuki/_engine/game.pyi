# Only C functions, which game.pxd declares.
__pyx_capi__: dict[str, object]
