#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/event.hpp"
#include "core/replication/client.hpp"

namespace stockade {

struct NetworkSnapshot {
    std::uint64_t updates_sent = 0;
    std::vector<ClientSnapshot> clients;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & updates_sent & clients;
    }
};

/// The server's clients. With none connected it costs nothing.
class Network {
public:
    explicit Network(const Content& content) : content_(&content) {}

    /// In order of index.
    std::span<const ClientIndex> connected() const { return connected_; }
    bool is_connected(ClientIndex client) const;
    /// The client must be connected.
    const Client& operator[](ClientIndex client) const { return clients_[index_of(client)]; }

    Verdict connect(ClientIndex client);
    Verdict disconnect(ClientIndex client);
    void disconnect_all();
    /// Applies `delay`, `drop`, `duplicate` or `reorder`.
    Verdict disturb(const Action& fault);

    void send(ClientIndex client, Label label, const Replica& replica, Milliseconds now);
    void broadcast(Label label, const Replica& replica, Milliseconds now);
    void advance_to(Milliseconds time);

    Hash hash() const { return connected_.empty() ? 0 : hash_with(&Client::hash); }
    Hash hash_from_scratch() const { return hash_with(&Client::hash_from_scratch); }

    NetworkSnapshot snapshot() const;
    /// Throws Malformed.
    void restore(const NetworkSnapshot& snapshot, Milliseconds now);

private:
    Update next_update(Label label, const Replica& replica);
    Hash hash_with(Hash (Client::*hash_of_client)() const) const;

    const Content* content_;
    std::uint64_t updates_sent_ = 0;  ///< since there was last no client
    std::vector<ClientIndex> connected_;
    std::vector<Client> clients_;  ///< by index
};

}  // namespace stockade
