// What is judged of any mod, from its scripts' own state. The black-box checks see only parts, slots and the ground.
#pragma once

#include <memory>
#include <vector>

#include "properties/state/plain_action.hpp"

namespace stockade::dayz {

class Server;
struct StepReport;

/// It lasts for one game, and tells the server what it finds.
class Audit {
public:
    explicit Audit(Server& server) : server_(server) {}
    virtual ~Audit() = default;

    virtual void before(const PlainAction& /*action*/) {}
    virtual void after(const PlainAction& action, const StepReport& report) = 0;

protected:
    Server& server_;
};

std::unique_ptr<Audit> own_rules_audit(Server& server);
std::unique_ptr<Audit> locks_audit(Server& server);
std::unique_ptr<Audit> variables_audit(Server& server);
std::unique_ptr<Audit> kits_audit(Server& server);
std::unique_ptr<Audit> rounds_audit(Server& server);

inline std::vector<std::unique_ptr<Audit>> new_audits(Server& server) {
    std::vector<std::unique_ptr<Audit>> audits;
    for (const auto make : {own_rules_audit, locks_audit, variables_audit, kits_audit, rounds_audit})
        audits.push_back(make(server));
    return audits;
}

}  // namespace stockade::dayz
