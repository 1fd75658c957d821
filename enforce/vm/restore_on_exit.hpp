#pragma once

namespace stockade::enforce {

/// Puts a variable back as it was when the scope ends, however it ends.
template <class Kept>
class RestoreOnExit {
public:
    explicit RestoreOnExit(Kept& variable) : variable_(variable), before_(variable) {}
    RestoreOnExit(const RestoreOnExit&) = delete;
    ~RestoreOnExit() { variable_ = before_; }

private:
    Kept& variable_;
    Kept before_;
};

}  // namespace stockade::enforce
