# Only C functions, which legal.pxd declares.
__pyx_capi__: dict[str, object]
