// Assertions catch our own mistakes, and stay on in every build. Other people's mistakes are an InputError.
#pragma once

namespace stockade {

/// Throws std::logic_error.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace stockade

#define STOCKADE_ASSERT(condition) ((condition) ? void() : ::stockade::assertion_failed(#condition, __FILE__, __LINE__))
