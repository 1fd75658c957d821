#include "enforce/vm/profiler.hpp"

#include "base/assert.hpp"

namespace stockade::enforce {

void Profiler::start() {
    STOCKADE_ASSERT(owner_ == nullptr);
    is_on_ = true;
    unassigned_ = 0;
    counts_.clear();
}

Profiler::Counts Profiler::stop() {
    STOCKADE_ASSERT(owner_ == nullptr);
    hand_over_to(nullptr);
    is_on_ = false;
    return std::exchange(counts_, {});
}

void Profiler::enter(const Function& function) {
    const bool is_on_behalf_of_the_owner = owner_ != nullptr && owner_->origin.is_judged() &&
                                           !function.origin.is_judged() && function.name != owner_->name;
    if (!is_on_behalf_of_the_owner) hand_over_to(&function);
}

void Profiler::hand_over_to(const Function* owner) {
    if (unassigned_ > 0) add(operation_meter, std::exchange(unassigned_, 0));
    owner_ = owner;
}

}  // namespace stockade::enforce
