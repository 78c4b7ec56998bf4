from ponnuki._engine.rules cimport Rules

# A rule set by its name, in any spelling.
cdef Rules read_rules(object name) except *

cdef str name_of(Rules rules)
