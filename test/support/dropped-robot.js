/** A package with one robot. The link "arm" has a mesh, and the robot has a tag whose name is HTML's. */
export const ROBOT_PACKAGE = {
  "rig/urdf/crane.urdf": `<?xml version="1.0"?>
<robot name="crane">
  <link name="base"><collision><geometry><box size="0.2 0.2 0.1"/></geometry></collision></link>
  <link name="arm">
    <visual><geometry><mesh filename="package://rig/meshes/arm.obj"/></geometry></visual>
    <collision><geometry><sphere radius="0.05"/></geometry></collision>
  </link>
  <joint name="slew" type="continuous">
    <parent link="base"/><child link="arm"/><origin xyz="0 0 0.2"/><axis xyz="0 0 1"/>
  </joint>
  <marquee/>
</robot>`,
  "rig/meshes/arm.obj": "v 0 0 0\nv 0.3 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
  "rig/package.xml": "<package><name>rig</name></package>",
  "rig/CMakeLists.txt": "project(rig)",
};

/** The start of a dupe, without its info block or its body. */
export const CUT_DUPE = "AD2F\u0005\nname\u0001";
