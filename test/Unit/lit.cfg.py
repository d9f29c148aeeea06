# flake8: noqa: F821 (lit defines `config`)
import os

import lit.formats

config.name = "refute-unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_exec_root = os.path.dirname(__file__)
config.test_source_root = config.test_exec_root
# libLLVM does not unpoison what its inline functions poison in refute's code.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
