import { Client } from '../shared/client.js'
