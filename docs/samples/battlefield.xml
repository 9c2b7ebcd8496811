<?xml version="1.0" encoding="UTF-8"?>
<!-- A keep on a hill, and a camp across the river. Its words are in battlefield.surface.json. -->
<map w="19" h="15">
  <element name="rise"><fill cell="slope"/><fillRect x="1" y="1" w="5" h="5" cell="hill"/></element>

  <layer name="terrain">
    <generate kernel="plains"/>
    <fillRect x="5" y="10" w="3" h="5" cell="marsh"/>
    <fillRect x="8" y="0" w="2" h="15" cell="river"/>
    <fillRect x="8" y="3" w="2" h="1" cell="ford"/>
    <rise x="11" y="1" w="7" h="7"/>
  </layer>

  <layer name="features">
    <set x="14" y="4" cell="keep"/>
    <fillRect x="8" y="8" w="2" h="1" cell="bridge"/>
    <fillRect x="11" y="9" w="4" h="1" cell="palisade"/>
    <plot w="6" h="4" pack="scatter" seed="2"><repeat count="13"><wood/></repeat></plot>
    <plot x="12" y="11" w="7" h="4" pack="scatter" seed="5">
      <repeat count="9"><wood/></repeat>
      <repeat count="3"><rock/></repeat>
    </plot>
    <plot x="0" y="9" w="3" h="5" cols="1 1" gapx="1" gapy="1">
      <repeat count="6"><tent/></repeat>
    </plot>
  </layer>
</map>
