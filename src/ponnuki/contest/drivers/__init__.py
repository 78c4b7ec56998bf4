"""What calls a FoxAndGo2 class: each driver reads a board from stdin, and writes the answer to
the file that its first argument names. So the class is free to print anything."""
