# flake8: noqa: F821 (lit defines `config`)
import os
import shlex
import shutil
import sys

import lit.formats

config.name = "refute"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".ll", ".ek9", ".test"]
config.excludes = ["Inputs", "Unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.refute_build, "test")
config.environment["PATH"] = os.pathsep.join(
    [config.llvm_bindir, os.environ["PATH"]]
)

if config.sanitizer_runtime:
    # Only the programs that load a plugin get the runtime. Those that the tests
    # build bring their own.
    wrappers = os.path.join(config.test_exec_root, "preloading")
    os.makedirs(wrappers, exist_ok=True)
    for name in ("clang", "clang++", "clang-22", "clang++-22", "opt", "opt-22"):
        real = shutil.which(name, path=config.environment["PATH"])
        with open(os.path.join(wrappers, name), "w") as script:
            script.write(
                f"#!/bin/sh\nLD_PRELOAD={shlex.quote(config.sanitizer_runtime)}"
                f'" $LD_PRELOAD" exec {shlex.quote(real)} "$@"\n'
            )
        os.chmod(script.name, 0o755)
    config.environment["PATH"] = os.pathsep.join(
        [wrappers, config.environment["PATH"]]
    )
    config.environment["LD_LIBRARY_PATH"] = os.path.dirname(
        config.sanitizer_runtime
    )
    # Clang frees nothing at exit, and libLLVM does not unpoison what its inline
    # functions poison in refute's code.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"
    config.available_features.add("sanitized")

for feature, program in (
    ("arm-gcc", "arm-none-eabi-gcc"),
    ("ccache", "ccache"),
    ("chromium", "chromium"),
    ("clang-19", "clang-19"),
    ("clang-tidy", "clang-tidy-22"),
    ("distcc", "distccd"),
    ("gcc", "g++"),
    ("meson", "meson"),
    ("neovim", "nvim"),
    ("sccache", "sccache"),
):
    if shutil.which(program):
        config.available_features.add(feature)
if os.path.exists("/usr/include/zlib.h"):
    config.available_features.add("zlib")

build = shlex.quote(config.refute_build)
plugin = f"{build}/lib/refute.so"
inputs = shlex.quote(os.path.join(config.test_source_root, "Clang", "Inputs"))
config.substitutions += [
    ("%refute_cc", f"clang -fplugin={plugin}"),
    ("%refute_cxx", f"clang++ -fplugin={plugin}"),
    ("%refute_opt", f"opt -load-pass-plugin={build}/lib/refute-opt.so"),
    ("%refute_plugin", plugin),
    ("%same_output", f"sh {inputs}/same-output.sh {plugin} %t.dir"),
    ("%refute_src", shlex.quote(config.refute_src)),
    ("%refute_build", build),
    ("%refute", f"{build}/bin/refute"),
    ("%arg-", "-fplugin-arg-refute-"),
    ("%emit_ir", "clang -g -O0 -Xclang -disable-O0-optnone -S -emit-llvm -o -"),
    ("%python", shlex.quote(sys.executable)),
]
