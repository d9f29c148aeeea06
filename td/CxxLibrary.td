//===- CxxLibrary.td - Classes of the C++ library ----------*- tablegen -*-===//
//
// The classes of libstdc++ and libc++ that the Clang front end knows. Their models
// are written in C++, in lib/Clang/Std/Models.
//
//===----------------------------------------------------------------------===//

include "Base.td"

// How the front end reads the bytes of an object.
class CxxLayout;

// These have the layout of their model. None of the library's code may touch
// their fields, so a member without a model counts as unknown code, unless it
// only calls public ones.
def Vector : CxxLayout;
def String : CxxLayout;
def Chain : CxxLayout;
def Cursor : CxxLayout;

// These keep the library's layout, and its code where they have no model.
// A pointer and a count.
def View : CxxLayout;
// A value and a flag.
def Optional : CxxLayout;
// A pointer comes first.
def Owner : CxxLayout;
// An iterator that is a pointer.
def Pointer : CxxLayout;
// A container comes first.
def Adaptor : CxxLayout;
// Only what reads a string from it has a model.
def Stream : CxxLayout;
def Other : CxxLayout;

class CxxClass<string name, CxxLayout layout, string model, string shown> {
  string Name = name;
  CxxLayout Layout = layout;
  // The name of its model; may be empty.
  string Model = model;
  // What messages call it.
  string Shown = !if(!empty(shown), "std::" # name, shown);
}

multiclass Classes<list<string> names, CxxLayout layout, string model = "",
                   string shown = ""> {
  foreach name = names in def : CxxClass<name, layout, model, shown>;
}

defm : Classes<["vector"], Vector, "Vector">;
defm : Classes<["basic_string"], String, "String", "std::string">;
defm : Classes<["list", "deque"], Chain, "List">;
defm : Classes<["map", "set"], Chain, "Map">;
defm : Classes<["multimap", "multiset"], Chain, "MultiMap">;
defm : Classes<["unordered_map", "unordered_set"], Chain, "HashMap">;
defm : Classes<["unordered_multimap", "unordered_multiset"], Chain,
               "HashMultiMap">;

defm : Classes<["_List_iterator", "_List_const_iterator", "_Deque_iterator",
  "_Rb_tree_iterator", "_Rb_tree_const_iterator", "__list_iterator",
  "__list_const_iterator", "__deque_iterator", "__map_iterator",
  "__map_const_iterator", "__tree_iterator", "__tree_const_iterator"],
  Cursor, "Cursor", "iterator">;
defm : Classes<["_Node_iterator_base", "_Node_iterator", "_Node_const_iterator",
  "__hash_iterator", "__hash_const_iterator", "__hash_map_iterator",
  "__hash_map_const_iterator"], Cursor, "HashCursor", "iterator">;
defm : Classes<["__normal_iterator", "__wrap_iter"], Pointer, "", "iterator">;

defm : Classes<["basic_string_view"], View, "StringView", "std::string_view">;
defm : Classes<["span"], View, "Span">;
defm : Classes<["array"], Other, "Array">;
defm : Classes<["optional", "expected"], Optional, "Optional">;
defm : Classes<["unique_ptr", "shared_ptr"], Owner, "Owner">;
// libstdc++ has the members of `shared_ptr` in these bases.
defm : Classes<["__shared_ptr"], Owner, "", "std::shared_ptr">;
defm : Classes<["__shared_ptr_access"], Other, "SharedAccess",
               "std::shared_ptr">;
defm : Classes<["basic_istream"], Stream, "Stream", "std">;
defm : Classes<["stack"], Adaptor, "Stack">;
defm : Classes<["queue"], Adaptor, "Queue">;
defm : Classes<["priority_queue"], Adaptor, "Heap">;

// Members of any class of the library that have a precondition. Where no model
// checks it, a verdict says that it is assumed.
class PartialMember<string name> { string Name = name; }

foreach name = ["operator[]", "operator*", "operator->", "front", "back", "top",
                "pop", "pop_front", "pop_back", "erase", "erase_after"] in
def : PartialMember<name>;

// The same goes for each function that takes an iterator by value, and for
// these.
class PartialFunction<string name> {
  string Name = name;
}

foreach name = ["advance", "clamp", "gcd", "lcm"] in
  def : PartialFunction<name>;

def REFUTE_CXX_LAYOUT : Table<"CxxLayout", []>;
def REFUTE_CXX_CLASS : Table<"CxxClass", ["Name", "Layout", "Model", "Shown"]>;
def REFUTE_PARTIAL_MEMBER : Table<"PartialMember", ["Name"]>;
def REFUTE_PARTIAL_FUNCTION : Table<"PartialFunction", ["Name"]>;
