-- controller.js, in Lua. `read(name)` gives a table with x, y and z; `mass()` and `push(at, x, y, z)` do the rest.
local Vec = {}
Vec.__index = Vec
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec) end
function Vec:add(o) return vec(self.x + o.x, self.y + o.y, self.z + o.z) end
function Vec:sub(o) return vec(self.x - o.x, self.y - o.y, self.z - o.z) end
function Vec:mul(o)
  if type(o) == "number" then return vec(self.x * o, self.y * o, self.z * o) end
  return vec(self.x * o.x, self.y * o.y, self.z * o.z)
end
function Vec:cross(o)
  return vec(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
end
function Vec:length() return math.sqrt(self.x * self.x + self.y * self.y + self.z * self.z) end

local function reading(name)
  local v = read(name)
  return vec(v.x, v.y, v.z)
end

local UP = vec(0, 0, 1)
local home = reading("pos"):add(vec(0, 0, 50))
local integral = vec(0, 0, 0)

function tick()
  local vel, spin, inertia = reading("vel"), reading("angVelVector"), reading("inertia")
  local error = home:sub(reading("pos"))
  integral = integral:mul(0.99):add(error:mul(0.015))

  local accel = error:mul(8):sub(vel:mul(4)):add(integral:mul(0.5)):add(UP:mul(600))
  accel = accel:mul(math.min(1, 3000 / accel:length()))
  local drag = vel:mul(vel:length() * 0.0001)
  local force = accel:add(drag):mul(mass() / 66.566669)
  push(0, force.x, force.y, force.z)

  local lean = reading("up"):cross(accel:mul(1 / accel:length()))
  local gyroscopic = spin:cross(spin:mul(inertia)):mul(0.007)
  local torque = lean:mul(1000):sub(spin:mul(12)):mul(inertia):add(gyroscopic)
  push(3, torque.x, torque.y, torque.z)
end
