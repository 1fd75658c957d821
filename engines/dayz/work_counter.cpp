#include "engines/dayz/work_counter.hpp"

#include <utility>

namespace stockade::dayz {

WorkCounter::WorkCounter(std::vector<StandIn*> machines, Work& work) : machines_(std::move(machines)), work_(work) {
    for (StandIn* each : machines_) each->machine.profiler.start();
}

WorkCounter::~WorkCounter() {
    for (StandIn* each : machines_) {
        for (const auto& [key, amount] : each->machine.profiler.stop()) {
            const Function* const function = key.first;
            auto meter = static_cast<Meter>(key.second);
            if (each->is_a_client() && meter == Meter::operations) meter = Meter::client_operations;
            // Only a server syncs and saves.
            if (each->is_a_client() && meter > Meter::remote_calls) continue;
            if (function == nullptr) {
                // Operations for no script are the stand-in's own, but a timer may call a native that syncs.
                if (meter >= Meter::remote_calls) work_[{meter, "a timer that calls the engine"}] += amount;
                continue;
            }
            const enforce::Origin& origin = function->origin;
            work_[{meter, each->program.name_of(*function), origin.is_judged(), origin.script->file,
                   origin.node->line}] += amount;
        }
    }
}

}  // namespace stockade::dayz
