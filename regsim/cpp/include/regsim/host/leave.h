// Undoes enter.h.
#ifdef __REGSIM_HOST__
#pragma pop_macro("__NPU_ARCH__")
#endif
