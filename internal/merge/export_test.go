package merge

// CarryAll is Carry, with the choice of whether to forget map entries.
var CarryAll = carryAll
