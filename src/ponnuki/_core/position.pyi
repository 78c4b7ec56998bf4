# Only C functions, which position.pxd declares.
__pyx_capi__: dict[str, object]
