#include "report/outputs.hpp"

#include <spdlog/spdlog.h>

#include "base/input_error.hpp"

namespace stockade {

bool Outputs::attempt(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const InputError& error) {
        spdlog::error("{}", error.what());
        has_failed_ = true;
        return false;
    }
}

}  // namespace stockade
