"""What `ponnuki export` prints. Each file stands alone: Python 3.8 or PyPy, or C++17."""
