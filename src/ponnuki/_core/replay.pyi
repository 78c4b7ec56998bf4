# Only C functions, which replay.pxd declares.
__pyx_capi__: dict[str, object]
