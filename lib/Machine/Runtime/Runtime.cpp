//===- Runtime.cpp - The C++ library of the machine -----------------------===//
//
// What libstdc++ has in its shared library and not in its headers, as far as
// parsers need it. It is compiled against those headers, for their layouts.
// Strings and containers are not here: the front end gives them its models.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"

// The members that the library has compiled in advance are wanted here.
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include <condition_variable>
#include <fcntl.h>
#include <fstream>
#include <mutex>
#include <new>
#include <sstream>
#include <stdexcept>
#include <typeinfo>
#include <unistd.h>

// Each part uses only those above it.
// clang-format off
#include "Exceptions.cpp"
#include "FileStreams.cpp"
#include "Formatting.cpp"
#include "StringStreams.cpp"
#include "Instances.cpp"
#include "Threads.cpp"
// clang-format on
