// C++ names as people read them.
#ifndef WW_DATA_IO_DEMANGLE_H
#define WW_DATA_IO_DEMANGLE_H

// A new string: the name demangled, or as it is where it is not mangled. NULL without memory.
char *ww_demangle(const char *name);

// The end of a kernel's demangled name that follows "void" or "std::enable_if<...>::type".
const char *ww_without_return_type(const char *name);

#endif
