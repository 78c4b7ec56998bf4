# Only C functions, which kill.pxd declares.
__pyx_capi__: dict[str, object]
