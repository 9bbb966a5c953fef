// jshell's own modes cut values at 80 or 1,000 characters, and an observation has up to 8,000.
/set mode diwall -quiet
/set truncation diwall 10000
/set prompt diwall "\ndiwall> " "   ...> "
/set format diwall pre "|  "
/set format diwall post "%n"
/set format diwall errorpre "|  "
/set format diwall errorpost "%n"
/set format diwall errorline "{post}{pre}    {err}"
/set format diwall display "{name} ==> {value}{post}" added,modified,replaced,used-primary-varinit,expression,varvalue,assignment
/set format diwall display "{pre}{name} cannot be used yet. Missing: {unresolved}{errors}{post}" added,modified,replaced-defined,notdefined
