# Only C functions, which plan.pxd declares.
__pyx_capi__: dict[str, object]
