# Only C functions, which playable.pxd declares.
__pyx_capi__: dict[str, object]
