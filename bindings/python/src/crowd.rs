//! Agents that keep clear of each other.

use pyo3::prelude::*;
use underfoot::crowd::{self, Agent, AgentId};
use underfoot::{Effort, Result, Status, Vec3};

use crate::bridge::{Any, Arg, Goal, Out, Read, Shared, array, class, interruptible};
use crate::world::Space;

impl Read for AgentId {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        u64::read(value, name).map(Self::from_bits)
    }
}

/// Agents that walk to their goals, and keep clear of walls and of each other.
///
/// The same calls give the same positions, bit for bit. Threads take turns at it.
#[pyclass(module = "underfoot", frozen)]
pub struct Crowd(Shared<crowd::Crowd>);

impl Crowd {
    fn of_each(
        &self,
        py: Python<'_>,
        value: fn(&crowd::Crowd, AgentId) -> Result<Vec3>,
    ) -> PyResult<Out<Vec<Vec3>>> {
        self.0.call(py, |crowd| crowd.ids().map(|id| value(crowd, id)).collect()).map(Out)
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new() -> Self {
        Self(Shared::new(crowd::Crowd::new()))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.0.lock(py)?.len())
    }

    /// Adds an idle agent where a point settles, and gives its id.
    fn add(
        &self,
        py: Python<'_>,
        space: &Space,
        at: Arg<Vec3>,
        agent: Arg<Agent>,
    ) -> PyResult<u64> {
        self.0.call(py, |crowd| crowd.add(&space.now(), at.0, &agent.0).map(AgentId::to_bits))
    }

    /// Takes an agent out. Its id is an error from then on.
    fn remove(&self, py: Python<'_>, id: Arg<AgentId>) -> PyResult<()> {
        self.0.call(py, |crowd| crowd.remove(id.0))
    }

    /// Sends an agent to a point or another goal.
    fn set_goal(&self, py: Python<'_>, id: Arg<AgentId>, goal: Arg<Goal>) -> PyResult<()> {
        self.0.call(py, |crowd| crowd.set_goal(id.0, goal.0.lent()))
    }

    /// Takes an agent's goal away.
    fn stop(&self, py: Python<'_>, id: Arg<AgentId>) -> PyResult<()> {
        self.0.call(py, |crowd| crowd.stop(id.0))
    }

    /// Moves every agent by so many seconds, and tells what happened. It follows edits.
    #[pyo3(signature = (space, seconds, *, parallel=false))]
    fn step<'py>(
        &self,
        py: Python<'py>,
        space: &Space,
        seconds: f32,
        parallel: bool,
    ) -> PyResult<Vec<Any<'py>>> {
        let events = {
            let crowd = &mut *self.0.lock(py)?;
            interruptible(py, parallel, |watch| {
                // A step is short, and is not to be left half done.
                let effort = if watch.parallel { Effort::new().parallel() } else { Effort::new() };
                crowd.step_with(&space.now(), seconds, effort).map(|()| crowd.events().to_vec())
            })?
        };
        let class = class!(py, "Event");
        let events = events.iter().map(|it| (it.agent(), it.state().name(), Out(it.status())));
        events.map(|(id, state, status)| class.call1((id.to_bits(), state, status))).collect()
    }

    /// Every agent's id.
    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let ids = self.0.lock(py)?.ids().map(|id| id.to_bits() as i64).collect();
        Ok(array(py, ids))
    }

    /// Where every agent's feet are, in the order of `ids`.
    fn positions(&self, py: Python<'_>) -> PyResult<Out<Vec<Vec3>>> {
        self.of_each(py, crowd::Crowd::position)
    }

    /// How every agent last moved, in world units a second, in the order of `ids`.
    fn velocities(&self, py: Python<'_>) -> PyResult<Out<Vec<Vec3>>> {
        self.of_each(py, crowd::Crowd::velocity)
    }

    /// Where one agent's feet are.
    fn position(&self, py: Python<'_>, id: Arg<AgentId>) -> PyResult<Out<Vec3>> {
        self.0.call(py, |crowd| crowd.position(id.0).map(Out))
    }

    /// What an agent is doing.
    fn state(&self, py: Python<'_>, id: Arg<AgentId>) -> PyResult<&'static str> {
        self.0.call(py, |crowd| Ok(crowd.state(id.0)?.name()))
    }

    /// More on its state: for a blocked agent, how its search ended.
    fn status(&self, py: Python<'_>, id: Arg<AgentId>) -> PyResult<Out<Status>> {
        self.0.call(py, |crowd| crowd.status(id.0).map(Out))
    }
}
