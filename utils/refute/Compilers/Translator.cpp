//===- Translator.cpp - From the build's commands to Clang's --------------===//

#include "Translator.h"
#include "refute/Report/Files.h"
#include "refute/Store/SummaryStore.h"
#include "clang/Driver/Types.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;
using namespace clang::options;
namespace types = clang::driver::types;

/// Errors to Clang 22, which code that is built otherwise may well contain.
static constexpr const char *Leniencies[] = {
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-c++11-narrowing",
    "-Wno-register"};

/// Whether \p A names an input or an output, loads a plugin, or makes errors of
/// warnings.
static bool isUnwanted(const CompilerArgument &A) {
  if (A.isOneOf({OPT_W_Joined}))
    return StringRef(A.Value).starts_with("error");
  if (A.isOneOf({OPT_include}))
    return sys::path::filename(A.Value) == SummaryStore::StampName;
  if (A.isOneOf({OPT_imacros}))
    return A.Value.ends_with("/include/refute/cache.h");
  return A.isOneOf({OPT_INPUT, OPT__DASH_DASH, OPT_o, OPT_Action_Group,
                    OPT_M_Group, OPT_save_temps_EQ, OPT_fplugin_EQ,
                    OPT_fplugin_arg, OPT_fpass_plugin_EQ, OPT_pedantic_errors,
                    OPT_gen_cdb_fragment_path, OPT_mtune_EQ, OPT_fmodule_output,
                    OPT_fmodule_output_EQ}) ||
         A.isOneOf({OPT__SLASH_Fo, OPT__SLASH_Fa, OPT__SLASH_FA, OPT__SLASH_Fp,
                    OPT__SLASH_Yc, OPT__SLASH_Yu, OPT__SLASH_Tc, OPT__SLASH_Tp,
                    OPT__SLASH_o, OPT__SLASH_link, OPT__SLASH_showIncludes,
                    OPT__SLASH_showIncludes_user});
}

static bool isForeign(const CompilerArgument &A) {
  return A.isOneOf({OPT_UNKNOWN}) || A.Option.hasFlag(Unsupported);
}

/// CMake and Meson keep the objects of each target in a folder of its own.
static Digest buildTargetOf(const CompilerCommand &Command) {
  std::string Path = Command.output();
  for (StringRef Folder = sys::path::parent_path(Path);
       Folder.size() > Command.Directory.size();
       Folder = sys::path::parent_path(Folder))
    if (Folder.ends_with(".p") ||
        (Folder.ends_with(".dir") &&
         sys::path::parent_path(Folder).ends_with("CMakeFiles")))
      return digestOf(Folder);
  return 0;
}

/// The language in which \p Command reads \p File.
static types::ID languageOf(const CompilerCommand &Command, StringRef File) {
  if (StringRef Named = Command.valueOf(OPT_x);
      !Named.empty() && Named != "none")
    return types::lookupTypeForTypeSpecifier(Named.str().c_str());
  for (const CompilerArgument &A : reverse(Command.Arguments))
    if (A.isOneOf({OPT__SLASH_TP, OPT__SLASH_Tp, OPT__SLASH_TC, OPT__SLASH_Tc}))
      return A.isOneOf({OPT__SLASH_TP, OPT__SLASH_Tp}) ? types::TY_CXX
                                                       : types::TY_C;
  StringRef Extension = sys::path::extension(File).substr(1);
  // Microsoft's name for a module's interface.
  if (Extension == "ixx")
    return types::TY_CXXModule;
  types::ID Language = types::lookupTypeForExtension(Extension);
  return Command.valueOf(OPT_driver_mode) == "g++"
             ? types::lookupCXXTypeForCType(Language)
             : Language;
}

static bool isCOrCXX(types::ID Language) {
  using namespace types;
  return is_contained({TY_C, TY_CXX, TY_PP_C, TY_PP_CXX, TY_CHeader,
                       TY_CXXHeader, TY_CXXModule, TY_PP_CXXModule},
                      Language);
}

Translator::Translator(const CommandLine &Line, Toolchains &Compilers)
    : Compilers(Compilers),
      HasTarget(any_of(Line.CompilerFlags, [](StringRef Flag) {
        return Flag.starts_with("--target=") || Flag == "-target";
      })) {}

void Translator::notePrecompiled(const CompilerCommand &Command,
                                 StringRef File) {
  if (types::onlyPrecompileType(languageOf(Command, File)))
    Precompiled[Command.output()] = Command.absolute(File);
}

/// The header whose precompiled form \p A asks for; empty if there is none.
StringRef Translator::precompiledBy(const CompilerCommand &Command,
                                    const CompilerArgument &A) const {
  SmallVector<std::string> Candidates;
  if (A.isOneOf({OPT_include_pch}))
    Candidates.push_back(A.Value);
  if (A.isOneOf({OPT_include})) {
    Candidates.push_back(A.Value + ".gch");
    for (const CompilerArgument &Folder : Command.Arguments)
      if (Folder.isOneOf({OPT_I}))
        Candidates.push_back(Folder.Value + "/" + A.Value + ".gch");
  }
  for (StringRef Candidate : Candidates)
    if (auto Found = Precompiled.find(Command.absolute(Candidate));
        Found != Precompiled.end())
      return Found->second;
  return "";
}

std::optional<Compile> Translator::translate(const CompilerCommand &Command,
                                             StringRef File, bool IsFromBuild) {
  types::ID Language = languageOf(Command, File);
  if (IsFromBuild && !isCOrCXX(Language))
    return std::nullopt;
  Toolchain Imitated;
  if (IsFromBuild && !HasTarget)
    Imitated = Compilers.of(Command, types::isCXX(Language));

  Compile C;
  std::vector<std::string> &Words = C.Arguments;
  Words = {Compilers.driver(), "-fsyntax-only"};
  if (IsFromBuild)
    append_range(Words, Leniencies);
  append_range(Words, Imitated.Before);
  for (const CompilerArgument &A : Command.Arguments) {
    if (StringRef Header = precompiledBy(Command, A); !Header.empty())
      append_values(Words, "-include", Header.str());
    // A response file that is still here could not be read, which is told when
    // the file's turn comes.
    else if (isResponseFile(A.Words.front()) ||
             !(isUnwanted(A) || (IsFromBuild && isForeign(A))))
      append_range(Words, A.Words);
  }
  append_range(Words, Imitated.After);
  if (isCOrCXX(Language))
    Words.push_back(!Command.IsCl
                        ? "-x" + std::string(types::getTypeName(Language))
                    : types::isCXX(Language) ? "/TP"
                                             : "/TC");
  append_values(Words, "--", File.str());

  C.Directory = Command.Directory;
  C.File = canonicalPath(Command.absolute(File));
  C.Target = buildTargetOf(Command);
  C.Id = Writer()(C.File, C.Directory, C.Arguments, C.Target).digest();
  C.IsFromDatabase = IsFromBuild;
  C.Assumption = std::move(Imitated.Assumption);
  C.Obstacle = std::move(Imitated.Obstacle);
  return C;
}
