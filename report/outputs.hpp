#pragma once

#include <functional>

namespace stockade {

/// A command's output files. One that cannot be written does not stop the others.
class Outputs {
public:
    /// Logs the InputError of a `write` that fails, and then returns false.
    bool attempt(const std::function<void()>& write);
    bool has_failed() const { return has_failed_; }

private:
    bool has_failed_ = false;
};

}  // namespace stockade
