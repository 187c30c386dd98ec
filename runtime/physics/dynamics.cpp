#include "runtime/physics/dynamics.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <btBulletDynamicsCommon.h>

namespace brickyard::physics {
namespace {

constexpr btScalar friction = 0.7, linear_damping = 0.01, angular_damping = 0.15;
/// A rod's least moment of inertia is raised to this share of its greatest, or the solver would spin it wildly.
constexpr double least_moment = 0.02;
/// In voxels: around a hull, the overlap from which two pieces may be in each other's hollows, and the most of an
/// overlap that a tick tries to undo.
constexpr double hull_margin = 0.1, hollow_depth = 1, undone_overlap = 0.25;

btVector3 to_bullet(glm::dvec3 vector) {
  const glm::vec<3, btScalar> own(vector);
  return {own.x, own.y, own.z};
}
btMatrix3x3 to_bullet(const glm::dmat3& axes) {
  return btMatrix3x3(to_bullet(axes[0]), to_bullet(axes[1]), to_bullet(axes[2])).transpose();
}
glm::dvec3 from_bullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

/// A piece as Bullet has it. Its own axes are the principal ones, from its centre of mass.
class RigidPiece {
 public:
  RigidPiece(const Participant& piece, double voxel_size, btDiscreteDynamicsWorld& world)
      : world_(world), voxel_size_(voxel_size), moves_(piece.motion->rest == Rest::awake) {
    const MassProperties& body = piece.debris->body;
    btMatrix3x3 inertia = to_bullet(body.mass > 0 ? body.inertia : glm::dmat3(1)), principal;
    inertia.diagonalize(principal, btScalar(1e-7), 32);
    to_own_ = btTransform(principal, to_bullet(body.centre)).inverse();
    for (const Polytope& part : piece.parts) add_part(part, body.centre);

    const glm::dvec3 moments(inertia[0][0], inertia[1][1], inertia[2][2]);
    const double least = least_moment * std::max({moments.x, moments.y, moments.z});
    const double mass = !moves_ ? 0 : body.mass > 0 ? body.mass : 1;
    body_.emplace(static_cast<btScalar>(mass), nullptr, &shape_,
                  to_bullet(glm::max(moments, least) * (moves_ ? 1. : 0.)));
    body_->setFriction(friction);
    body_->setDamping(linear_damping, angular_damping);
    body_->forceActivationState(DISABLE_DEACTIVATION);
    take(*piece.motion);
    world_.addRigidBody(&*body_);
  }
  RigidPiece(const RigidPiece&) = delete;
  RigidPiece& operator=(const RigidPiece&) = delete;
  ~RigidPiece() {
    for (btPersistentManifold* manifold : manifolds_) world_.getDispatcher()->releaseManifold(manifold);
    world_.removeRigidBody(&*body_);
  }

  [[nodiscard]] btRigidBody& body() { return *body_; }

  void take(const Motion& motion) {
    body_->setCenterOfMassTransform(btTransform(to_bullet(motion.pose.axes), to_bullet(motion.pose.position)) *
                                    to_own_.inverse());
    body_->setLinearVelocity(to_bullet(motion.velocity));
    body_->setAngularVelocity(to_bullet(motion.spin));
  }

  void give(Motion& motion) const {
    const btTransform pose = body_->getWorldTransform() * to_own_;
    for (int axis = 0; axis < 3; ++axis) motion.pose.axes[axis] = from_bullet(pose.getBasis().getColumn(axis));
    motion.pose.position = from_bullet(pose.getOrigin());
    motion.velocity = from_bullet(body_->getLinearVelocity());
    motion.spin = from_bullet(body_->getAngularVelocity());
  }

  /// Replaces its contacts with the world. Each starts from the impulse of the last tick's at its place.
  void touch(std::span<const WorldContact> contacts, const btCollisionObject& ground) {
    std::vector<btManifoldPoint> earlier;
    for (btPersistentManifold* manifold : manifolds_) {
      for (int index = 0; index < manifold->getNumContacts(); ++index)
        earlier.push_back(manifold->getContactPoint(index));
      manifold->setNumContacts(0);
    }
    for (std::size_t index = 0; index < contacts.size(); ++index) {
      btManifoldPoint point = manifold_point(contacts[index]);
      const auto same = std::ranges::find_if(earlier, [&](const btManifoldPoint& other) {
        return other.m_appliedImpulse > 0 && other.m_normalWorldOnB.dot(point.m_normalWorldOnB) > 0.95 &&
               other.m_localPointA.distance(point.m_localPointA) < voxel_size_ / 2;
      });
      if (same != earlier.end()) point.m_appliedImpulse = std::exchange(same->m_appliedImpulse, 0);
      if (index / MANIFOLD_CACHE_SIZE == manifolds_.size()) {
        manifolds_.push_back(world_.getDispatcher()->getNewManifold(&*body_, &ground));
      }
      manifolds_[index / MANIFOLD_CACHE_SIZE]->addManifoldPoint(point, true);
    }
  }

 private:
  void add_part(const Polytope& part, glm::dvec3 centre) {
    glm::dvec3 low = part.vertices.front() * voxel_size_, high = low;
    for (const glm::dvec3& vertex : part.vertices) {
      low = glm::min(low, vertex * voxel_size_);
      high = glm::max(high, vertex * voxel_size_);
    }
    if (part.is_hull) {
      auto hull = std::make_unique<btConvexHullShape>();
      for (const glm::dvec3& vertex : part.vertices) hull->addPoint(to_bullet(vertex * voxel_size_ - centre), false);
      hull->setMargin(static_cast<btScalar>(hull_margin * voxel_size_));
      hull->recalcLocalAabb();
      parts_.push_back(std::move(hull));
    } else {
      parts_.push_back(std::make_unique<btBoxShape>(to_bullet((high - low) / 2.0)));
    }
    const btTransform place(btMatrix3x3::getIdentity(), to_bullet(part.is_hull ? centre : (low + high) / 2.0));
    shape_.addChildShape(to_own_ * place, parts_.back().get());
  }

  [[nodiscard]] btManifoldPoint manifold_point(const WorldContact& contact) const {
    const btVector3 on_piece = to_bullet(contact.point * voxel_size_);
    const btVector3 on_world = to_bullet((contact.point - contact.normal * contact.gap) * voxel_size_);
    btManifoldPoint point(body_->getWorldTransform().invXform(on_piece), on_world, to_bullet(contact.normal),
                          static_cast<btScalar>(contact.gap * voxel_size_));
    point.m_positionWorldOnA = on_piece;
    point.m_positionWorldOnB = on_world;
    point.m_combinedFriction = friction;
    return point;
  }

  btDiscreteDynamicsWorld& world_;
  double voxel_size_;
  bool moves_;
  btTransform to_own_;  // From the piece's space.
  std::vector<std::unique_ptr<btConvexShape>> parts_;
  btCompoundShape shape_{false};
  std::optional<btRigidBody> body_;
  std::vector<btPersistentManifold*> manifolds_;  // With the world.
};

btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 256;
  return info;
}

}  // namespace

class Dynamics::Engine {
 public:
  Engine(double voxel_size, glm::dvec3 gravity) : voxel_size_(voxel_size) {
    ground_.setCollisionShape(&no_shape_);
    ground_.forceActivationState(ISLAND_SLEEPING);
    world_.setGravity(to_bullet(gravity));
    btContactSolverInfo& solver = world_.getSolverInfo();
    solver.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    solver.m_numIterations = 16;
    solver.m_splitImpulsePenetrationThreshold = 0;  // Undoing an overlap gives no speed.
  }

  std::vector<Touching> advance(std::span<const Participant> participants, double seconds) {
    participants_ = participants;
    std::vector<RigidPiece*> pieces;
    Bodies earlier = std::exchange(bodies_, {});
    for (const Participant& participant : participants) {
      const Bodies::key_type key(participant.parts_version, participant.motion->rest == Rest::awake);
      bodies_.insert(earlier.extract(key));
      RigidPiece& piece = bodies_.try_emplace(key, participant, voxel_size_, world_).first->second;
      piece.body().setUserIndex(static_cast<int>(pieces.size()));
      piece.take(*participant.motion);
      piece.touch(participant.contacts, ground_);
      pieces.push_back(&piece);
    }
    earlier.clear();
    touching_.clear();
    world_.stepSimulation(static_cast<btScalar>(seconds), 0);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      if (participants[index].motion->rest == Rest::awake) pieces[index]->give(*participants[index].motion);
    }
    return touching_;
  }

 private:
  using Bodies = std::map<std::pair<std::uint64_t, bool>, RigidPiece>;

  class SiftingWorld final : public btDiscreteDynamicsWorld {
   public:
    explicit SiftingWorld(Engine& engine)
        : btDiscreteDynamicsWorld(&engine.dispatcher_, &engine.broadphase_, &engine.solver_, &engine.configuration_),
          engine_(engine) {}

    void performDiscreteCollisionDetection() override {
      btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
      for (int index = 0; index < getDispatcher()->getNumManifolds(); ++index) {
        engine_.sift(*getDispatcher()->getManifoldByIndexInternal(index));
      }
    }

   private:
    Engine& engine_;
  };

  /// Notes two pieces that touch, and lets one lie in a hollow of the other.
  void sift(btPersistentManifold& manifold) {
    if (manifold.getBody1() == &ground_) return;
    const Touching pair(manifold.getBody0()->getUserIndex(), manifold.getBody1()->getUserIndex());
    const auto real = [&](std::size_t index, const btVector3& point) {
      const Participant& piece = participants_[index];
      return near_voxels(*piece.debris, piece.motion->pose.to_piece(from_bullet(point)) / voxel_size_);
    };
    for (int index = manifold.getNumContacts() - 1; index >= 0; --index) {
      btManifoldPoint& point = manifold.getContactPoint(index);
      const btVector3 middle = (point.m_positionWorldOnA + point.m_positionWorldOnB) / 2;
      if (point.getDistance() < -hollow_depth * voxel_size_ &&
          !(real(pair.first, middle) && real(pair.second, middle))) {
        manifold.removeContactPoint(index);
      } else {
        point.setDistance(std::max(point.getDistance(), static_cast<btScalar>(-undone_overlap * voxel_size_)));
      }
    }
    if (manifold.getNumContacts() > 0) touching_.push_back(pair);
  }

  double voxel_size_;
  btDefaultCollisionConfiguration configuration_{small_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  SiftingWorld world_{*this};
  btSphereShape no_shape_{1};
  btCollisionObject ground_;  // The other side of each contact with the world. It is not in `world_`.
  Bodies bodies_;
  std::span<const Participant> participants_;
  std::vector<Touching> touching_;
};

Dynamics::Dynamics(double voxel_size, glm::dvec3 gravity) : engine_(std::make_unique<Engine>(voxel_size, gravity)) {}
Dynamics::~Dynamics() = default;

std::vector<Touching> Dynamics::advance(std::span<const Participant> participants, double seconds) {
  return engine_->advance(participants, seconds);
}

}  // namespace brickyard::physics
