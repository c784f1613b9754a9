name: shop
description: A web shop with a database, typed for Kubernetes 1.34
runtime: nodejs
