// Assertions catch our own mistakes, and stay on in every build unless they say otherwise.
// Other people's mistakes are an InputError.
#pragma once

namespace stockade {

/// Throws std::logic_error.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace stockade

#define STOCKADE_ASSERT(condition) ((condition) ? void() : ::stockade::assertion_failed(#condition, __FILE__, __LINE__))

// For paths that are too hot to pay for it in a release. It is on under the sanitizers, and so in the fuzz targets.
#ifdef NDEBUG
#define STOCKADE_DEBUG_ASSERT(condition) static_cast<void>(sizeof(condition))
#else
#define STOCKADE_DEBUG_ASSERT(condition) STOCKADE_ASSERT(condition)
#endif
