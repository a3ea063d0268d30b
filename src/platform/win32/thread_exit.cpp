// MinGW frees a thread's thread_local objects before it runs their destructors, which then crash
// (GCC bug 83562). Ours are only scratch space, in threads that last as long as the program, so
// this takes the place of the function that registers a destructor, and none is run.

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/,
                                   void* /*library*/) noexcept {
  return 0;
}
