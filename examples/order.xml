<order xmlns="urn:example:shop"><item sku="S-17" quantity="2"/></order>
