//===- Runtime.cpp - The C++ library of the machine -----------------------===//
//
// What libstdc++ has in its shared library and not in its headers, as far as
// parsers need it. It is compiled against those headers, for their layouts.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"

#include <list>
#include <map>
#include <new>
#include <stdexcept>
#include <string>
#include <typeinfo>

template class std::allocator<char>;
template class std::basic_string<char>;

// Each part uses only those above it.
// clang-format off
#include "Exceptions.cpp"
#include "Containers.cpp"
// clang-format on
