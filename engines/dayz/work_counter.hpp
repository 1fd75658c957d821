#pragma once

#include <vector>

#include "engines/dayz/stand_in/stand_in.hpp"
#include "properties/work.hpp"

namespace stockade::dayz {

/// Counts what the scripts of some machines do while it lasts, and adds that to `work` at its end.
class WorkCounter {
public:
    WorkCounter(std::vector<StandIn*> machines, Work& work);
    WorkCounter(const WorkCounter&) = delete;
    WorkCounter& operator=(const WorkCounter&) = delete;
    ~WorkCounter();

private:
    std::vector<StandIn*> machines_;
    Work& work_;
};

}  // namespace stockade::dayz
