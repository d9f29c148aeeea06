//===- Models.c - What the front end's C++ models call --------------------===//

// td/Models/Cxx.td says what these do.

void *newBlock(size_t Size) __asm__("_Znwm");
long readText(void *, char **, int) __asm__("_Z16__refuteReadTextPSiPPci");

void *__model_allocate(size_t Size) { return newBlock(Size); }
void __model_release(void *Block) { __refute_release(Block, New); }
void __model_read(const void *Start, size_t Size) {
  __refute_write(1, Start, Size);
}
long __model_read_text(void *Stream, char **Text, int Delimiter) {
  return readText(Stream, Text, Delimiter);
}

/// The type matters to a handler, and is not given.
_Noreturn void __model_throw(void) { __refute_give_up(); }
size_t __model_unknown_size(void) { return __refute_unknown(); }
void *__model_unknown_address(void) { return (void *)__refute_unknown(); }

// The machine has checked the obligations of the first two.
ALIAS(__model_index, succeed);
ALIAS(__model_require, succeed);
ALIAS(__model_escape, succeed);
ALIAS(__model_assume, succeed);
ALIAS(__model_stream_flags, succeed);
