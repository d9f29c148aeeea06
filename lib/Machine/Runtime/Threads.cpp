//===- Threads.cpp - What a program with one thread needs of them ---------===//

namespace std {

__thread void *__once_callable;
__thread void (*__once_call)();
extern "C" void __once_proxy() { __once_call(); }

condition_variable::condition_variable() noexcept = default;
condition_variable::~condition_variable() noexcept = default;
void condition_variable::notify_one() noexcept {}
void condition_variable::notify_all() noexcept {}

} // namespace std
