/* Read through -imacros, as `refute --print-flags` arranges. With the plugin
   loaded, preprocessed output then changes whenever a source file does, so that
   a compiler cache never replays stale warnings. It defines nothing. */
#ifndef __ASSEMBLER__
#pragma GCC system_header
#pragma refute_source_digests
#endif
