#include "core/replication/network.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {

bool Network::is_connected(ClientIndex client) const { return std::ranges::binary_search(connected_, client); }

Verdict Network::connect(ClientIndex client) {
    if (is_connected(client)) return Verdict::already_connected;
    connected_.insert(std::ranges::upper_bound(connected_, client), client);
    if (index_of(client) >= clients_.size()) clients_.resize(index_of(client) + 1);
    return Verdict::accepted;
}

Verdict Network::disconnect(ClientIndex client) {
    if (!is_connected(client)) return Verdict::no_client;
    std::erase(connected_, client);
    clients_[index_of(client)].clear();
    if (connected_.empty()) updates_sent_ = 0;
    return Verdict::accepted;
}

void Network::disconnect_all() {
    while (!connected_.empty()) disconnect(connected_.back());
}

Verdict Network::disturb(const Action& fault) {
    STOCKADE_DEBUG_ASSERT(fault.verb == Verb::delay || fault.verb == Verb::drop || fault.verb == Verb::duplicate ||
                          fault.verb == Verb::reorder);
    if (!is_connected(fault.client)) return Verdict::no_client;
    Client& client = clients_[index_of(fault.client)];
    const auto packet = static_cast<std::size_t>(fault.packet);
    if (packet + (fault.verb == Verb::reorder ? 1 : 0) >= client.in_flight().size()) return Verdict::no_packet;

    if (fault.verb == Verb::delay) client.delay(packet, fault.amount);
    if (fault.verb == Verb::drop) client.drop(packet);
    if (fault.verb == Verb::duplicate) client.duplicate(packet);
    if (fault.verb == Verb::reorder) client.reorder(packet);
    return Verdict::accepted;
}

Update Network::next_update(Label label, const Replica& replica) {
    Update update{label, ++updates_sent_, replica};
    update.hash = update.hash_from_scratch(*content_);
    return update;
}

void Network::send(ClientIndex client, Label label, const Replica& replica, Milliseconds now) {
    STOCKADE_DEBUG_ASSERT(is_connected(client));
    clients_[index_of(client)].send(next_update(label, replica), now);
}

void Network::broadcast(Label label, const Replica& replica, Milliseconds now) {
    if (connected_.empty()) return;
    const Update update = next_update(label, replica);
    for (const ClientIndex client : connected_) clients_[index_of(client)].send(update, now);
}

void Network::advance_to(Milliseconds time) {
    for (const ClientIndex client : connected_) clients_[index_of(client)].advance_to(time);
}

Hash Network::hash_with(Hash (Client::*hash_of_client)() const) const {
    Hash sum = 0;
    for (const ClientIndex client : connected_) sum += hash_of(client, ((*this)[client].*hash_of_client)());
    return sum;
}

NetworkSnapshot Network::snapshot() const {
    NetworkSnapshot snapshot{updates_sent_};
    for (const ClientIndex client : connected_)
        snapshot.clients.emplace_back((*this)[client].snapshot()).index = client;
    return snapshot;
}

void Network::restore(const NetworkSnapshot& snapshot, Milliseconds now) {
    disconnect_all();
    for (const ClientSnapshot& client : snapshot.clients) {
        well_formed(index_of(client.index) < client_limit && connect(client.index) == Verdict::accepted,
                    "a client is out of range");
        clients_[index_of(client.index)].restore(client, *content_, now);
    }
    well_formed(snapshot.updates_sent <= total_max, "a sequence number is out of range");
    updates_sent_ = connected_.empty() ? 0 : snapshot.updates_sent;
}

}  // namespace stockade
