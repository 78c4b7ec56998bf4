"""What `ponnuki export` prints. Each file stands alone, on Python 3.8 or PyPy."""
